"""What is decided before any search or model call: is this a crisis, and is a patient asking about drugs."""
