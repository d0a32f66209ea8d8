# Calls the project's build backend for an sdist, and then for a wheel of that sdist. If the wheel does not build, the
# sdist is left for the documented line to fail on, as it would for a reader.
import importlib, os, site, subprocess, sys
try: import tomllib
except ImportError: from pip._vendor import tomli as tomllib
kind, out, tools, offline = sys.argv[1:]
system = tomllib.load(open("pyproject.toml", "rb")).get("build-system", {}) if os.path.exists("pyproject.toml") else {}

def provide(requirements):
    if requirements and not offline:
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-compile", "--target", tools, *requirements], check=True)
        importlib.invalidate_caches()

os.makedirs(tools, exist_ok=True)
if not os.listdir(tools): provide(system.get("requires", ["setuptools"]))
os.environ["PYTHONPATH"] = tools
os.environ["PATH"] = tools + "/bin:" + os.environ["PATH"]
sys.path[:1] = [*map(os.path.abspath, system.get("backend-path", [])), tools]
site.addsitedir(tools)
module, _, attribute = system.get("build-backend", "setuptools.build_meta:__legacy__").partition(":")
try: backend = importlib.import_module(module)
except ImportError:
    if not offline: raise
    sys.exit("Failed to fetch the build backend " + module)
backend = getattr(backend, attribute) if attribute else backend
provide(getattr(backend, "get_requires_for_build_" + kind, list)())
getattr(backend, "build_" + kind)(out)
