"""What the page can ask for. Each task is a function `(source, request, effort)` that yields events in a worker."""

TASKS = {
    "odds": f"{__name__}.odds:exact",
    "preview": f"{__name__}.odds:preview",
    "compare": f"{__name__}.pinning:compare",
    "fix": f"{__name__}.fixes:fix",
    "upload": f"{__name__}.transfers:upload",
    "setup": f"{__name__}.transfers:setup_file",
    "report": f"{__name__}.transfers:report",
}
