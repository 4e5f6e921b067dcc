"""The network as a graph, and the equations that are its written form."""
