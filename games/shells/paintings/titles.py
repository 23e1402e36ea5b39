"""What the paintings are called."""

from django.utils.dates import MONTHS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.shells.paintings.calendar import date_of

# In the order of months.YEAR.
MOTIFS = (
    gettext_lazy("Pine"),
    gettext_lazy("Plum blossom"),
    gettext_lazy("Cherry blossom"),
    gettext_lazy("Wisteria"),
    gettext_lazy("Irises"),
    gettext_lazy("Hydrangeas"),
    gettext_lazy("Bamboo"),
    gettext_lazy("Autumn grasses"),
    gettext_lazy("Chrysanthemums"),
    gettext_lazy("Maple leaves"),
    gettext_lazy("Waves and plovers"),
    gettext_lazy("Camellias in snow"),
)


def title_of(number: int) -> str:
    month, day = date_of(number)
    words = {"motif": MOTIFS[month - 1], "month": MONTHS[month], "day": day}
    return _("%(motif)s: %(month)s, day %(day)d") % words
