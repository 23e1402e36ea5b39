"""What makes a password, in any script."""

import unicodedata
from typing import Any

from django.contrib.auth.password_validation import CommonPasswordValidator
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST = 8


def normalised(password: str) -> str:
    """One keyboard types full-width letters or separate accents where another does not."""
    return unicodedata.normalize("NFKC", password)


class PasswordRules(CommonPasswordValidator):
    """Long enough, and not a first guess. There are no rules about digits or symbols."""

    def validate(self, password: str, user: Any = None) -> None:
        password = normalised(password)
        # A kana or kanji is one of far more characters than a letter is.
        length = sum(2 if unicodedata.east_asian_width(each) == "W" else 1 for each in password)
        if length < SHORTEST:
            raise ValidationError(self.get_help_text(), code="password_too_short")
        name = normalised(getattr(user, "username", None) or "")
        if password.casefold() == name.casefold() or len(set(password)) == 1:
            raise ValidationError(self.get_error_message(), code="password_too_common")
        super().validate(password, user)

    def get_error_message(self) -> str:
        return _("That password is too easy to guess. A few words together make a good one.")

    def get_help_text(self) -> str:
        return _("Use at least %(letters)d characters, or %(kana)d in Japanese.") % {
            "letters": SHORTEST,
            "kana": SHORTEST // 2,
        }
