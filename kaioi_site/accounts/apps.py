from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "kaioi_site.accounts"

    def ready(self) -> None:
        from kaioi_site.accounts import signals  # noqa: F401
