# Prints a constraint for each sibling that the built packages need, by their own metadata. Where one could not be
# built, the registry's answer for it would say nothing about the documented line.
import email, glob, json, sys, tarfile, zipfile
from pip._vendor.packaging.requirements import Requirement
from pip._vendor.packaging.utils import canonicalize_name
folder, logs, wanted, siblings = *sys.argv[1:3], *map(json.loads, sys.argv[3:])
siblings = {canonicalize_name(name): (name, is_fixed) for name, is_fixed in siblings}

def built(name):
    for path in glob.glob(glob.escape(folder + "/dist-" + name) + "/*"):
        if path.endswith(".whl"):
            wheel = zipfile.ZipFile(path)
            text = wheel.read(min((n for n in wheel.namelist() if n.endswith(".dist-info/METADATA")), key=len))
        else:
            sdist = tarfile.open(path)
            text = sdist.extractfile(min((n for n in sdist.getnames() if n.endswith("/PKG-INFO")), key=len)).read()
        return path, email.message_from_bytes(text)
    said = open(logs + "/" + name + ".log", errors="replace").read().strip().split("\n")
    cause = next((line for line in reversed(said) if "error" in line.lower()), said[-1])
    sys.exit("Error: its sibling %s could not be built: %s" % (name, cause))

queue = [(name, extra) for name, extras in wanted for extra in ["", *extras]]
linked = {}
for name, extra in queue:
    for need in map(Requirement, built(name)[1].get_all("Requires-Dist", [])):
        if need.marker and not need.marker.evaluate({"extra": extra}): continue
        key = canonicalize_name(need.name)
        if key == canonicalize_name(name): other = name
        elif key in siblings and not need.url:
            other, is_fixed = siblings[key]
            path, metadata = built(other)
            if need.specifier.contains(metadata["Version"], prereleases=True): linked[other] = path
            # It asks for another release, and a reader would get that one too.
            elif is_fixed: continue
            else: sys.exit("Error: %s needs %s, but the working tree builds as %s; is a git tag missing?" % (name, need, metadata["Version"]))
        else: continue
        queue += [(other, more) for more in ["", *need.extras] if (other, more) not in queue]
for name, path in linked.items(): print(name + " @ file://" + path)
