-- The map: # wall, T tree, ~ water, = path, + the gate. Places count from 1.

local ROWS = {
    "###########TTTTTTT",
    "#.........#..T...T",
    "#.........#......T",
    "#..=====..#...TT.T",
    "#..=...===+===...T",
    "#..=.~.=..#..=..TT",
    "#..=====..#.T=...T",
    "#.........#..==..T",
    "###########TTTTTTT",
}

local land = {width = #ROWS[1], height = #ROWS, gate = {x = 11, y = 5}}

function land.at(x, y)
    return ROWS[y]:sub(x, x)
end

function land.is_open(x, y)
    return land.at(x, y):find("[.=+]") ~= nil
end

return land
