"""Weights over the parameters, and the trees and integrators behind them."""
