"""A party's pages and forms. docs/routes.md lists them."""
