"""Limits on guessing passwords, making accounts, sending mail and downloading."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from limits import RateLimitItem, parse

from games.rates import Rate, client_network, counters
from kaioi_site.accounts.names import name_key

# Wrong passwords. One address cannot use up an account's allowance, nor one browser an address's.
WRONG_FOR_ACCOUNT_AT_ADDRESS = parse("10/5 minutes")
WRONG_FOR_ACCOUNT = parse("200/hour")
WRONG_PASSWORDS = Rate("passwords", person="30/5 minutes", address="400/5 minutes", guessing=True)

SIGN_UPS = Rate("sign-ups", person="10/hour", address="300/hour")
RESETS = Rate("resets", person="10/hour", address="100/hour", guessing=True)
RESETS_FOR_MAILBOX = parse("5/hour")
DOWNLOADS = Rate("downloads", person="5/10 minutes", address="200/10 minutes")

CODE = "too_fast"


def too_many() -> ValidationError:
    return ValidationError(_("That was too many for now. Please try again later."), code=CODE)


class PasswordGuess:
    """One try at an account's password. A try that is refused counts towards nothing."""

    def __init__(self, request: HttpRequest, name: str) -> None:
        self.request = request
        account = name_key(name)
        address = str(client_network(request))
        self.scopes = [
            (WRONG_FOR_ACCOUNT_AT_ADDRESS, (account, address)),
            (WRONG_FOR_ACCOUNT, (account,)),
        ]

    def require_allowed(self) -> None:
        has_room = counters().ask(
            lambda rates: all(rates.test(item, "password", *key) for item, key in self.scopes)
        )
        if not (has_room and WRONG_PASSWORDS.allows(self.request)):
            message = _("Too many wrong passwords. Wait five minutes, then try again.")
            raise ValidationError(message, code=CODE)

    def was_wrong(self) -> None:
        for item, key in self.scopes:
            _hit(item, "password", *key)
        WRONG_PASSWORDS.hit(self.request)


def count_reset(request: HttpRequest, email: str) -> None:
    if not (RESETS.hit(request) and _hit(RESETS_FOR_MAILBOX, "mailbox", name_key(email))):
        raise too_many()


def _hit(item: RateLimitItem, *key: str) -> bool:
    return counters().ask(lambda rates: rates.hit(item, *key))
