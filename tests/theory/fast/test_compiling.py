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


def test_it_runs_when_the_cache_cannot_be_saved(monkeypatch):
    def refuse(*arguments):
        tried.append(arguments)
        raise OSError("No space left on device")

    def triple(x):
        return 3 * x

    tried = []
    monkeypatch.setattr(numba.core.caching.IndexDataCacheFile, "save", refuse)
    assert compiled(triple)(14) == 42 and tried
