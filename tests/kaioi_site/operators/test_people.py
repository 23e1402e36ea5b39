"""Users in the admin, and what the admin tells of people."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from games.models import Player
from kaioi_site.accounts.models import User
from parties import lobby
from parties.models import Party
from tests.feedback.helpers import item, operator
from tests.kaioi_site.accounts.people import PASSWORD, Visitor


def test_no_address_turns_a_serial_number_into_a_partys_code(shell_set):
    party = lobby.create_party(Player.objects.create(), mode="friends")
    kind = ContentType.objects.get_for_model(Party)
    response = operator("Curator").get(f"/admin/r/{kind.pk}/{party.pk}/")
    assert (response.status_code, response.get("Location")) == (404, None)


def publish_something(client):
    fields = {"action": "publish", "_selected_action": item(publication="waiting").pk}
    client.post("/admin/feedback/feedback/", fields)


def delete(client, name):
    path = f"/admin/accounts/user/{User.objects.get(username=name).pk}/delete/"
    return client.post(path, {"post": "yes"}).status_code


def test_an_operator_who_did_something_can_be_deleted_but_only_by_another(root, moderator):
    for client in (root, moderator):
        publish_something(client)
    assert LogEntry.objects.count() == 2
    assert (delete(root, "moderator"), delete(root, "root")) == (302, 403)
    assert User.objects.get().username == "root"


def test_the_record_keeps_no_name_of_a_deleted_account(root):
    aoi = Visitor().sign_up("Hamaguri")
    Visitor().sign_up("Asari")
    fields = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    root.post(f"/admin/accounts/user/{aoi.player.user_id}/password/", fields)
    assert LogEntry.objects.get().object_repr == "Hamaguri"
    aoi.sign_in("Hamaguri").delete_data()
    assert delete(root, "Asari") == 302
    assert LogEntry.objects.count() == 2
    record = root.get("/admin/admin/logentry/").text.partition('id="result_list"')[2]
    assert "Changed password" in record
    assert [name for name in ("Hamaguri", "Asari") if name in record] == []
