"""Every write to a warband. An action takes ids, and reads under the lock."""
