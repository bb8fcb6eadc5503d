"""What a designer learns from a domain: links, layout, findings and verdicts on plans."""
