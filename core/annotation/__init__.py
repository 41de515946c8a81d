"""Human validation of adversarial examples, after Morris et al. 2020."""
