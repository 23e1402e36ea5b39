from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from kaioi_site.languages import catalogues
from kaioi_site.languages.extraction import SOURCE_LANGUAGE, marked_strings


class Command(BaseCommand):
    help = "Update each catalogue from the source, compile it, and list what it lacks."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        root = settings.ROOT
        if not (root / "pyproject.toml").exists():
            raise CommandError("Translations are made in a checkout, not in an installed copy.")
        marked = marked_strings(root)
        left = 0
        for language, _ in settings.LANGUAGES:
            if language == SOURCE_LANGUAGE:
                continue
            path = catalogues.path_of(root, language)
            catalogue = catalogues.updated(catalogues.read(path), marked)
            path.write_bytes(catalogues.as_text(catalogue))
            path.with_suffix(".mo").write_bytes(catalogues.compiled(catalogues.read(path)))
            problems = list(catalogues.problems(catalogue, marked))
            for problem in problems:
                self.stdout.write(str(problem))
            done = len(marked) - len(problems)
            self.stdout.write(f"{path.relative_to(root)}: {done} of {len(marked)} translated.")
            left += len(problems)
        if left:
            raise CommandError("Mend the entries above, then run this again.")
