"""Strings of Django's whose Japanese misleads. Marked here, they get ours instead."""

from django.utils.translation import gettext_noop

# Translators: The admin's list of recent actions is empty.
NO_RECENT_ACTIONS = gettext_noop("None available")
