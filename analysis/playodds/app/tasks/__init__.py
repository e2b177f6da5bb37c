"""What the page can ask for. Each task is a function `(source, request, effort)` that yields events in a worker."""

from collections.abc import Callable, Iterator

from playodds.app.tasks import fixes, matches, odds, pinning, toys, transfers
from playodds.present.controls import Event

TASKS: dict[str, Callable[..., Iterator[Event]]] = {
    "odds": odds.exact,
    "preview": odds.preview,
    "compare": pinning.compare,
    "toys": toys.toy_count,
    "fix": fixes.fix,
    "match": matches.match,
    "upload": transfers.upload,
    "setup": transfers.setup_file,
    "report": transfers.report,
}
