from ttm_editor.model.memo import Memo


def test_a_value_is_worked_out_once():
    asked = []
    memo = Memo(lambda key: asked.append(key) or -key, 10)
    assert [memo[key] for key in (1, 2, 1, 2)] == [-1, -2, -1, -2]
    assert asked == [1, 2]


def test_past_its_size_it_forgets_the_oldest():
    memo = Memo(str, 20)
    for key in range(100):
        assert memo[key] == str(key)
        assert min(key + 1, 15) <= len(memo) <= 20
        assert list(memo) == list(range(key + 1))[-len(memo) :]
