"""Whether the store would lie on a container's own disk, and so be deleted with the container."""

import os
import re
import tempfile
from pathlib import Path

# Set by our image and Podman, and by Fly.io, Render, Railway, Heroku, Cloud Run and Kubernetes.
_SIGNS = (
    *("container", "FLY_APP_NAME", "RENDER", "RAILWAY_PROJECT_ID"),
    *("DYNO", "K_SERVICE", "KUBERNETES_SERVICE_HOST"),
)
_DOCKER, _MOUNTS = Path("/.dockerenv"), Path("/proc/self/mountinfo")
# The next container gets a new one of these: Docker's unnamed volume, and Kubernetes' emptyDir.
_UNNAMED_VOLUME = re.compile(r"/[0-9a-f]{64}/_data$|kubernetes\.io~empty-dir")


def in_container() -> bool:
    return any(os.environ.get(name) for name in _SIGNS)


def is_passing(store: str) -> bool:
    if "://" in store or not _MOUNTS.exists():
        return False
    path = Path(store).expanduser().resolve()
    # At a shell in a container, whoever names the temporary folder means it.
    in_docker = _DOCKER.exists() and not path.is_relative_to(tempfile.gettempdir())
    if not (in_docker or in_container()):
        return False
    return not has_lasting_mount(path, _MOUNTS.read_text(errors="replace"))


def has_lasting_mount(path: Path, mountinfo: str) -> bool:
    """`mountinfo` is as in proc(5), where a later mount covers an earlier one."""
    lasting = False
    for line in mountinfo.splitlines():
        mount, _, system = line.partition(" - ")
        source, point = (field.replace(r"\040", " ") for field in mount.split()[3:5])
        if point != "/" and path.is_relative_to(point):
            lasting = not system.startswith("tmpfs ") and not _UNNAMED_VOLUME.search(source)
    return lasting
