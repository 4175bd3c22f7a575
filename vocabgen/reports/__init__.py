"""Charts and pages made from the results of analysis."""
