-- A shift report counts the delegations of a period.
CREATE INDEX delegations_by_active ON delegations (active);
