"""Figural analogies after Blum and Holling (2018): A is to B as C is to what?"""
