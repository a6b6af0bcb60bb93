from gridwise.mines.solver._counting import Counter

class Lookahead:
    def __init__(self, counter: Counter) -> None: ...
