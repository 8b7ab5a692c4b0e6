import numba

from theory.fast.compiling import compiled


def test_it_compiles_where_no_folder_can_hold_a_cache(monkeypatch):
    def refuse(locator):
        raise PermissionError

    monkeypatch.setattr(numba.core.caching._CacheLocator, "ensure_cache_path", refuse)

    def double(x):
        return 2 * x

    function = compiled(double)
    assert function(21) == 42
    assert function.stats.cache_path is None
