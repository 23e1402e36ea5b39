from django.urls import path

from kaioi_site.album import views

app_name = "album"
urlpatterns = [
    path("album/", views.album, name="album"),
    path("album/<int:set_id>/<int:number>/", views.painting, name="painting"),
]
