"""Starting WebKitGTK, which stands in for Safari, on a screen of its own."""

import contextlib
import os
import shutil
import subprocess

from selenium import webdriver

DRIVER = "WebKitWebDriver"
PACKAGES = {DRIVER: "webkit2gtk-driver", "Xvfb": "xvfb"}
"""The programs that are needed, and the packages of Debian and Ubuntu that hold them."""


def missing():
    return [package for program, package in PACKAGES.items() if not shutil.which(program)]


@contextlib.contextmanager
def _screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextlib.contextmanager
def launch():
    assert not missing(), f"No WebKit was found. Run `make browser`, or install {missing()}."
    # Given a driver's path, Selenium looks for none. These forbid its downloads and statistics too.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    with _screen() as display:
        settings = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(shutil.which(DRIVER), env=settings)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver
