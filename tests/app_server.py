"""The app as its users run it: `playodds app` in a process of its own, on loopback."""

import http.client
import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil

JSON = {"Content-Type": "application/json"}
PATIENCE = 300  # seconds, only so that a failing test ends: a first answer may wait for the compiler


class App:
    def __init__(self, *arguments, command=(sys.executable, "-m", "playodds"), **options):
        self.command = [*command, "app", "--seconds", PATIENCE, *arguments, "--no-browser"]
        self.options, self.port = options, 0
        self.start()

    def start(self):
        """Again on the same port, if it has run before."""
        command = list(map(str, [*self.command, "--port", self.port]))
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self.options)
        self.address = self.process.stdout.readline().split()[-1]
        self.port = int(self.address.rstrip("/").rpartition(":")[2])

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.communicate(timeout=60)
        return self.process.returncode

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    @contextmanager
    def opened(self, path, body=None, headers=JSON):
        """The response. Leaving the block hangs up."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            with connection.getresponse() as response:
                yield response
        finally:
            connection.close()

    def status(self, path, body=None, headers=JSON):
        with self.opened(path, body, headers) as response:
            return response.status

    def text(self, path, headers=JSON):
        with self.opened(path, headers=headers) as response:
            assert response.status == 200
            return response.read().decode()

    def ask(self, path, **request):
        """The last event of each type."""
        with self.opened(path, json.dumps(request)) as response:
            assert response.status == 200, response.read()
            return {event["type"]: event for event in map(json.loads, response)}

    def stored(self, entries):
        """The `storage_state` of a browser that has saved these entries for this app."""
        storage = [{"name": name, "value": value} for name, value in entries.items()]
        return {"origins": [{"origin": self.address.rstrip("/"), "localStorage": storage}]}

    def page_data(self):
        return json.loads(self.text("/").split('id="data">')[1].split("</script>")[0])


def until(condition):
    """Wait for what another process does."""
    for _ in range(20 * PATIENCE):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("It never happened.")
