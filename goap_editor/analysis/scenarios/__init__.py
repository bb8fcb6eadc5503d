"""The designer's verdicts on plans, and the tests that they amount to."""
