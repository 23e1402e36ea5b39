from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class AccountsConfig(AppConfig):
    name = "kaioi_site.accounts"
    verbose_name = pgettext_lazy("admin section", "Accounts")

    def ready(self) -> None:
        from kaioi_site.accounts import signals  # noqa: F401
