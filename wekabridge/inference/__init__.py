"""`wb.Model`, `wb.train` and `wb.load_model`. They are above `evaluation`, because a model can be evaluated."""
