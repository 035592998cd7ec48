from option_cases import labels

CASES = labels.CASES
made = labels.maker(labels.set_on_many)
