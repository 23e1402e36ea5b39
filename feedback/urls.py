from django.urls import path, re_path

from feedback.views import feed, private, public, sending

KEY = "(?P<key>[0-9a-f]{12})"

app_name = "feedback"
urlpatterns = [
    path("feedback/", public.log, name="log"),
    path("feedback/new/", sending.new, name="new"),
    path("feedback/similar/", sending.similar, name="similar"),
    path("feedback/sent/", private.all_sent, name="all_sent"),
    re_path(f"^feedback/sent/{KEY}/$", private.sent, name="sent"),
    re_path(f"^feedback/sent/{KEY}/withdraw/$", private.withdraw, name="withdraw"),
    re_path(f"^feedback/{KEY}/$", public.item, name="item"),
    re_path(f"^feedback/{KEY}/me-too/$", public.me_too, name="me_too"),
    path("changelog/", public.changelog, name="changelog"),
    path("changelog/feed/", feed.atom, name="feed"),
    re_path(f"^changelog/{KEY}/$", public.change, name="change"),
]
