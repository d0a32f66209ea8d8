import os
import sys
from wsgiref.simple_server import make_server

from pg8000.native import Connection

database = Connection("kennel", port=5433, password=os.environ.get("DB_PASSWORD", "biscuit"))


def page(request, start_response):
    names = [f"{name}\n".encode() for [name] in database.run("SELECT name FROM dogs")]
    start_response("200 OK", [("Content-Type", "text/plain")])
    return names


if sys.argv[1:] == ["migrate"]:
    database.run("CREATE TABLE dogs AS SELECT 'Mabel' AS name")
else:
    make_server("", 8000, page).serve_forever()
