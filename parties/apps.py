from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class PartiesConfig(AppConfig):
    name = "parties"
    verbose_name = pgettext_lazy("admin section", "Parties")
