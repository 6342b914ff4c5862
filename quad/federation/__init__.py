"""The distributed warehouse: an authority's members and releases, and drilling across them."""
