"""A seeded sample of `tools/sweep_products.py`."""

import pytest
from sweep_products import PRODUCTS, faults


@pytest.mark.parametrize("product", PRODUCTS)
def test_any_name_in_any_font_gives_true_solids(product):
    for seed in range(6):
        assert faults(product, seed) == ([], False)
