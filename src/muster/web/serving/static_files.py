"""Scripts and stylesheets, which a browser may keep until Muster is upgraded.

Pages ask for them under a folder that is named after their contents, so a changed file has a new
address. A script's own imports are relative, and so stay in that folder.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

# Python would take these from the Windows registry, where scripts are often called plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FOLDER = Path(__file__).parent.with_name("static")


@cache
def contents() -> dict[str, bytes]:
    files = sorted(path for path in _FOLDER.rglob("*") if path.is_file())
    return {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in files}


@cache
def version() -> str:
    return sha256(repr(contents()).encode()).hexdigest()[:12]


def with_versioned_addresses(template: str) -> str:
    """Rewrite each `"/static/x.css"` in a template's source to lead to this version's folder."""
    return template.replace('"/static/', f'"/static/{version()}/')


async def static_file(request: Request) -> Response:
    asked: str = request.path_params["name"]
    name = asked.removeprefix(f"{version()}/")
    if name not in contents():
        raise HTTPException(404)
    caching = "no-cache" if name == asked else "max-age=31536000, immutable"
    media_type = _MEDIA_TYPES.get(PurePosixPath(name).suffix, "text/plain")
    return Response(contents()[name], media_type=media_type, headers={"Cache-Control": caching})
