"""The admin's sign-in form, which counts wrong passwords in every process's shared counters."""

import hashlib
from typing import Any

from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from limits import RateLimitItem, parse

from games.rates import client_network, counters

# The first locks out only the guesser. The others stop one who changes address, or name.
BY_ACCOUNT_AND_ADDRESS = parse("5/15 minutes")
BY_ACCOUNT = parse("25/15 minutes")
BY_ADDRESS = parse("25/15 minutes")
WAIT_S = 15 * 60
THROTTLED = "throttled"


class ThrottledSignInForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        scopes = self._scopes()
        if not counters().ask(lambda rates: all(rates.test(item, *key) for item, key in scopes)):
            message = _("Too many wrong passwords. Try again in 15 minutes.")
            raise ValidationError(message, THROTTLED)
        try:
            return super().clean()
        except ValidationError:
            counters().ask(lambda rates: all(rates.hit(item, *key) for item, key in scopes))
            raise

    def _scopes(self) -> list[tuple[RateLimitItem, tuple[str, ...]]]:
        # Hashed, as people type their password here by mistake.
        name = self.cleaned_data.get("username", "").casefold()
        account = hashlib.sha256(name.encode()).hexdigest()
        address = str(client_network(self.request)) if self.request else ""
        return [
            (BY_ACCOUNT_AND_ADDRESS, ("admin", "both", account, address)),
            (BY_ACCOUNT, ("admin", "account", account)),
            (BY_ADDRESS, ("admin", "address", address)),
        ]
