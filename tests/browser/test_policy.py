"""The content security policy holds in a real browser, and the fixtures notice a breach."""

from playwright.sync_api import expect

ADD_INLINE_SCRIPT = """() => {
  const script = document.createElement("script");
  script.textContent = "document.title = 'ran'";
  document.head.append(script);
}"""


def test_an_inline_script_is_blocked_and_reported(server, new_laptop, page_faults):
    page = new_laptop(server)
    page.goto("/")
    with page.context.expect_console_message(lambda m: m.text.startswith("CSP violation")):
        page.evaluate(ADD_INLINE_SCRIPT)
    assert page.title() != "ran"
    assert "script-src" in page_faults.pop()


def test_a_script_error_is_reported(server, new_phone, page_faults):
    page = new_phone(server)
    page.goto("/")
    with page.context.expect_event("weberror"):
        page.evaluate("void setTimeout(() => { throw new Error('on purpose'); })")
    assert "on purpose" in page_faults.pop()


def test_the_admin_works_under_the_policy(server, new_laptop):
    words = ["createsuperuser", "--no-input", "--username", "policy", "--email", "p@example.org"]
    server.manage(*words, DJANGO_SUPERUSER_PASSWORD="hamaguri-360")
    page = new_laptop(server)
    (user,) = server.query("SELECT id FROM accounts_user WHERE username = 'policy'")
    page.goto(f"/admin/accounts/user/{user['id']}/change/")
    page.locator("[name=username]").fill("policy")
    page.get_by_label("Password").fill("hamaguri-360")
    page.get_by_role("button", name="Log in").click()
    # The admin's own scripts build this widget.
    expect(page.locator(".selector-available").first).to_be_visible()
