from playodds.cli import run

run()
