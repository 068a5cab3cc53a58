"""Change one number: alter one number of A*B + C*D so that it makes a target."""
