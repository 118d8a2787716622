-- Up to schema 5, a race that ended before its time was up stored only when it
-- ended. This works out the results of such races from their games.
CREATE TABLE early_results AS
SELECT contest, ticket, game_id, ends_at, stayed, made_goal, finished, score,
    rank() OVER (PARTITION BY contest ORDER BY made_goal DESC, stayed DESC,
        CASE WHEN made_goal THEN -played_at WHEN stayed THEN score ELSE 0 END DESC) AS place
FROM (
    SELECT entrants.contest, ticket, game_id, ends_at, finished, played_at, coalesce(score, 0) AS score,
        NOT quit AND game_id IS NOT NULL AS stayed, NOT quit AND goal > 0 AND coalesce(top, 0) >= goal AS made_goal
    FROM contests JOIN entrants ON entrants.contest = contests.key LEFT JOIN games ON games.id = game_id
    WHERE starts_at > 0 AND ending = '' AND ends_at < starts_at + length
) AS racers;
CREATE INDEX early_results_contest ON early_results (contest, ticket);

UPDATE entrants SET final_place = result.place, final_score = result.score, quit = NOT result.stayed
FROM early_results AS result WHERE result.contest = entrants.contest AND result.ticket = entrants.ticket;

UPDATE games SET closes_at = result.ends_at
FROM early_results AS result WHERE result.game_id = games.id AND games.closes_at > result.ends_at;

-- The ending is 'early' if the games no longer tell why, as one has been deleted.
UPDATE contests SET ending = (
    SELECT CASE
        WHEN count(*) FILTER (WHERE made_goal) > 0 THEN 'goal'
        WHEN count(*) FILTER (WHERE stayed) < 2 THEN 'walkover'
        WHEN count(*) FILTER (WHERE stayed AND NOT finished) = 0 THEN 'moves'
        ELSE 'early' END
    FROM early_results WHERE contest = contests.key)
WHERE origin = 'race' AND starts_at > 0 AND ending = '' AND ends_at < starts_at + length;
UPDATE contests SET ending = 'early' WHERE ending = 'unknown';

DROP TABLE early_results;
