"""allauth's forms in this site's words, and the forms that it lacks."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.fields import EmailField, PasswordField
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import password_validators_help_texts
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext as _

from kaioi_site.accounts import throttle
from kaioi_site.accounts.models import User

LONGEST_EMAIL = 254


def _word(form: forms.Form, name: str, label: str, hint: str = "") -> None:
    field = form.fields[name]
    field.label, field.help_text = label, hint
    field.widget.attrs.pop("placeholder", None)
    field.widget.attrs |= {"autocapitalize": "none", "spellcheck": "false"}


def _word_new_password(form: forms.Form, label: str) -> None:
    _word(form, "password1", label, " ".join(password_validators_help_texts()))
    _word(form, "password2", _("The same again"))


def _use_of_email() -> str:
    if settings.SENDS_MAIL:
        return _("Only for resetting a forgotten password.")
    return _("Only for resetting a password, if this site starts to send mail.")


def _require_password(user: User, password: str) -> str:
    """Someone who finds a device signed in may guess no faster than at the sign-in page."""
    guess = throttle.PasswordGuess(context.request, user.username)
    guess.require_allowed()
    if not user.check_password(password):
        guess.was_wrong()
        raise ValidationError(_("That is not your password."))
    return password


class SignInForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "login", _("Name"))
        _word(self, "password", _("Password"))
        self.fields["remember"].label = _("Stay signed in on this device")
        self.fields["remember"].initial = True


class SignUpForm(allauth.SignupForm):
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "username", _("Name"), _("You sign in with it. A nickname is fine."))
        _word_new_password(self, _("Password"))
        _word(self, "email", _("Email (optional)"), _use_of_email())
        self.fields["email"].validators.append(MaxLengthValidator(LONGEST_EMAIL))

    def clean(self) -> dict[str, Any]:
        data: dict[str, Any] = super().clean()
        if not self.errors and not throttle.SIGN_UPS.hit(context.request):
            raise throttle.too_many()
        return data


class ChangePasswordForm(allauth.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "oldpassword", _("Current password"))
        _word_new_password(self, _("New password"))

    def clean_oldpassword(self) -> str:
        return _require_password(self.user, self.cleaned_data["oldpassword"])


class AskForResetForm(allauth.ResetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "email", _("Email"))

    def clean_email(self) -> str:
        throttle.count_reset(context.request, self.cleaned_data["email"])
        return str(super().clean_email())


class ResetPasswordForm(allauth.ResetPasswordKeyForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_new_password(self, _("New password"))


class ConfirmForm(forms.Form):
    """Asks an account for its password. A guest has none."""

    def __init__(self, user: User | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user:
            self.fields["password"] = PasswordField(autocomplete="current-password")
            _word(self, "password", _("Your password"))

    def clean_password(self) -> str:
        assert self.user
        return _require_password(self.user, self.cleaned_data["password"])


class EmailForm(ConfirmForm):
    email = EmailField(required=False, max_length=LONGEST_EMAIL)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "email", _("Email"), _use_of_email())
