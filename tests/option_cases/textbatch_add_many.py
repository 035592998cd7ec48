from option_cases import labels

CASES = labels.CASES
made = labels.maker(labels.added_many)
