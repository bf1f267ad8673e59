from benchmarks.inference import log_losses


def test_the_learned_model_foretells_normals_hands_better_than_the_rules_alone():
    learned, rules_alone = log_losses("normal", 10).values()
    assert learned < rules_alone - 0.1
