"""The pages around the game, by day and by night."""

import pytest
from axe_playwright_python.sync_playwright import Axe

PATHS = ("/", "/rules/", "/origins/", "/nowhere/")
# axe passes over text on a gradient, so each card gets its middle colour.
FLATTEN_CARDS = """() => {
  for (const card of document.querySelectorAll(".card")) card.style.background = "var(--paper)";
  for (const answer of document.querySelectorAll("details")) answer.open = true;
}"""
LOAD_PICTURES = """() => Promise.all([...document.images].map((picture) => {
  picture.loading = "eager";
  return picture.decode();
}))"""


@pytest.mark.parametrize(("scheme", "ink"), [("light", "42, 29, 24"), ("dark", "241, 231, 210")])
def test_the_pages_fit_a_narrow_phone_and_pass_axe(server, new_phone, scheme, ink):
    page = new_phone(server, color_scheme=scheme, viewport={"width": 320, "height": 640})
    for path in PATHS:
        page.goto(path)
        page.evaluate(LOAD_PICTURES)
        page.evaluate(FLATTEN_CARDS)
        colour = page.locator(".card").first.evaluate("card => getComputedStyle(card).color")
        assert colour == f"rgb({ink})"
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
        found = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]})
        assert not found.violations_count, f"{path}\n{found.generate_report()}"
