"""What the operations on clubs share. Only a server keeps clubs."""
