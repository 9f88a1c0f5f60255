"""The psq format of Piskvork and Gomocup."""
