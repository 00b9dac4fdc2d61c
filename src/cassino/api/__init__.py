"""Every request and answer, and the function that answers it, whatever carries them."""
