from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class OperatorsAdminConfig(admin_apps.AdminConfig):
    default = False


class OperatorsConfig(AppConfig):
    name = "kaioi_site.operators"
