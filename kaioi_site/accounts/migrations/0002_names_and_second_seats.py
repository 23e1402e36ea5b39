import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models

import kaioi_site.accounts.models
from kaioi_site.accounts.names import name_key


def fill_name_keys(apps: Apps, schema_editor: object) -> None:
    users = apps.get_model("accounts", "User").objects
    for pk, name in users.values_list("pk", "username"):
        users.filter(pk=pk).update(name_key=name_key(name))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("games", "0001_initial")]

    operations = [
        migrations.AlterModelManagers(
            name="user", managers=[("objects", kaioi_site.accounts.models.UserManager())]
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={
                    "unique": "Someone has that name already. Try adding a word or a number."
                },
                max_length=150,
                unique=True,
                verbose_name="name",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="name_key",
            field=models.CharField(default="", editable=False, max_length=64),
            preserve_default=False,
        ),
        migrations.RunPython(fill_name_keys, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="user",
            name="name_key",
            field=models.CharField(editable=False, max_length=64, unique=True),
        ),
        migrations.CreateModel(
            name="SecondSeat",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="second_seats",
                        to="games.player",
                    ),
                ),
            ],
        ),
    ]
