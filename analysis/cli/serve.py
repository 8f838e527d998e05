"""`portsim serve`"""

import logging
import socket
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from analysis.cli.options import whole_option
from analysis.workbench import HOST
from sim.errors import InputError
from sim.storage.folders import locked


def serve(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Where your designs and results are kept.")
    ] = Path("workbench"),
    port: Annotated[
        int, whole_option("--port", 0, 65535, "N", "The port on 127.0.0.1. With 0, any that is free.")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Open the workbench: edit cards in the browser, and see what each change does."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and the workbench needs a folder.")
    with socket.create_server((HOST, port)) as listener, locked(folder):
        import uvicorn

        from analysis.workbench.guard import Guard
        from analysis.workbench.server import application

        guard = Guard(listener.getsockname()[1])
        app = application(folder.absolute(), guard)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)
        print(guard.launch_address, flush=True)
        logging.getLogger("portsim").info("Your work is saved in %s. Ctrl-C stops the workbench.", folder)
        if not no_browser:
            # A browser in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=[guard.launch_address], daemon=True).start()
        uvicorn.Server(config).run([listener])
