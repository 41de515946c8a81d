"""The paper's flat and hierarchical networks, with their gradients and estimates."""
