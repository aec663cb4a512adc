"""Write tables and packs as files, which `tables.importing` reads back the same."""
