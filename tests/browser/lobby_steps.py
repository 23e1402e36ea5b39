"""What people do on a party's pages, for the tests of the lobby and the host's tools."""

import re
import secrets

import httpx
from playwright.sync_api import expect

from tests.support.client import NO_CERTIFICATES


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def connected(page):
    expect(page.locator("body")).to_have_attribute("data-connection", "socket")


def showing(page, view):
    expect(page.locator("body")).to_have_attribute("data-view", view)


def open_party(page, origin=""):
    page.goto(f"{origin}/")
    button(page, "Play with friends").click()
    connected(page)
    return re.search(r"/p/(\w+)/", page.url)[1]


def join(page, code, name="", role="player"):
    page.goto(f"/p/{code}/")
    page.get_by_label("Your name").fill(name)
    page.locator(f"button[value={role}]").click()
    connected(page)
    return page


def without_a_browser(server, path, **fields):
    """Someone new sends one form and never connects. Returns where it led."""
    with httpx.Client(base_url=server.url, trust_env=False, verify=NO_CERTIFICATES) as client:
        token = secrets.token_hex(16)
        headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        return client.post(path, data=fields, headers=headers).headers["location"]


def arrive(server, code, name=""):
    without_a_browser(server, f"/p/{code}/join/", role="player", name=name)


def row(page, name):
    return page.locator("#people li").filter(has_text=name)


def tools_for(page, name):
    row(page, name).get_by_role("button").click()
    tools = page.locator("#tools")
    expect(tools).to_be_visible()
    return tools


def confirm(page, control):
    """Presses a button that must ask first, and agrees."""
    questions = []

    def agree(dialog):
        questions.append(dialog.message)
        dialog.accept()

    page.once("dialog", agree)
    control.click()
    assert questions


def open_drawer(page):
    page.locator("[data-open-party]").click()
    expect(page.locator("#drawer #people")).to_be_visible()
