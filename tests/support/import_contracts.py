"""A contract for import-linter, which has no notion of the standard library."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    package = fields.StringField()

    def check(self, graph, verbose):
        own = {self.package} | graph.find_descendants(self.package)
        strays = [
            f"{module} imports {imported}"
            for module in sorted(own)
            for imported in graph.find_modules_directly_imported_by(module) - own
            if imported not in sys.stdlib_module_names
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)
