class_name Poses
## The poses that the clips pass through. Each gives degrees by joint, and `shift` moves the hips, in metres.
## A joint that a pose leaves out is as in `stance`.

const ALL: Dictionary[String, Dictionary] = {
	"stance":
	{
		"shift": Vector3(0, -0.06, 0),
		"torso": Vector3(-8, -12, 0),
		"head": Vector3(5, 12, 0),
		"arm_r": Vector3(20, 0, 14),
		"elbow_r": Vector3(60, 0, 0),
		"hand_r": Vector3(-40, 0, 0),
		"arm_l": Vector3(10, 25, -14),
		"elbow_l": Vector3(70, 0, 0),
		"leg_l": Vector3(26, 0, -5),
		"knee_l": Vector3(-28, 0, 0),
		"leg_r": Vector3(-6, 0, 6),
		"knee_r": Vector3(-18, 0, 0),
	},
	"breath":
	{
		"shift": Vector3(0, -0.08, 0),
		"torso": Vector3(-11, -12, 0),
	},
	"step_l":
	{
		"leg_l": Vector3(38, 0, 0),
		"knee_l": Vector3(-15, 0, 0),
		"leg_r": Vector3(-25, 0, 0),
		"knee_r": Vector3(-35, 0, 0),
	},
	"step_r":
	{
		"leg_r": Vector3(38, 0, 0),
		"knee_r": Vector3(-15, 0, 0),
		"leg_l": Vector3(-25, 0, 0),
		"knee_l": Vector3(-35, 0, 0),
	},
	"guard":
	{
		"shift": Vector3(0, -0.13, 0),
		"torso": Vector3(-14, -25, 0),
		"arm_l": Vector3(65, 5, 0),
		"elbow_l": Vector3(45, 0, 0),
		"arm_r": Vector3(-10, 0, 20),
		"elbow_r": Vector3(100, 0, 0),
		"leg_l": Vector3(42, 0, 0),
		"knee_l": Vector3(-48, 0, 0),
		"knee_r": Vector3(-34, 0, 0),
	},
	"parry":
	{
		"torso": Vector3(4, 20, 0),
		"arm_r": Vector3(80, 25, 0),
		"elbow_r": Vector3(45, 0, 0),
		"hand_r": Vector3(-35, 40, 0),
		"arm_l": Vector3(20, 50, -40),
	},
	"reel":
	{
		"shift": Vector3(0, -0.08, 0.12),
		"torso": Vector3(26, 14, 0),
		"head": Vector3(22, 0, 0),
		"arm_r": Vector3(-15, 0, 45),
		"arm_l": Vector3(-15, 0, -45),
		"leg_l": Vector3(40, 0, 0),
	},
	"tossed":
	{
		"hips": Vector3(60, 0, 0),
		"torso": Vector3(18, 0, 0),
		"head": Vector3(20, 0, 0),
		"arm_r": Vector3(60, 0, 60),
		"arm_l": Vector3(60, 0, -60),
		"leg_l": Vector3(30, 0, 0),
		"knee_l": Vector3(-60, 0, 0),
		"leg_r": Vector3(10, 0, 0),
		"knee_r": Vector3(-30, 0, 0),
	},
	"lying":
	{
		"shift": Vector3(0, -0.76, 0.3),
		"hips": Vector3(88, 0, 0),
		"torso": Vector3(0, 0, 0),
		"head": Vector3(0, 40, 0),
		"arm_r": Vector3(0, 0, 60),
		"elbow_r": Vector3(5, 0, 0),
		"hand_r": Vector3(-90, 0, 0),
		"arm_l": Vector3(0, 0, -50),
		"elbow_l": Vector3(5, 0, 0),
		"leg_l": Vector3(8, 0, 0),
		"knee_l": Vector3(-12, 0, 0),
		"knee_r": Vector3(-4, 0, 0),
	},
	"tuck":
	{
		"shift": Vector3(0, -0.42, 0),
		"torso": Vector3(-55, 0, 0),
		"head": Vector3(-25, 0, 0),
		"arm_r": Vector3(50, 0, 0),
		"arm_l": Vector3(50, 0, 0),
		"leg_l": Vector3(105, 0, 0),
		"knee_l": Vector3(-130, 0, 0),
		"leg_r": Vector3(95, 0, 0),
		"knee_r": Vector3(-130, 0, 0),
	},
	"back_right":
	{
		"torso": Vector3(5, -65, 0),
		"head": Vector3(0, 55, 0),
		"arm_r": Vector3(125, -55, 0),
		"elbow_r": Vector3(40, 0, 0),
		"hand_r": Vector3(-40, 0, 0),
	},
	"cut_left":
	{
		"shift": Vector3(0, -0.14, 0),
		"torso": Vector3(-18, 40, 0),
		"head": Vector3(10, -35, 0),
		"arm_r": Vector3(85, 5, 0),
		"elbow_r": Vector3(5, 0, 0),
		"hand_r": Vector3(-80, 0, 0),
		"arm_l": Vector3(-20, 0, -30),
		"leg_l": Vector3(48, 0, 0),
		"knee_l": Vector3(-45, 0, 0),
		"leg_r": Vector3(-28, 0, 0),
	},
	"back_left":
	{
		"torso": Vector3(0, 55, 0),
		"head": Vector3(0, -50, 0),
		"arm_r": Vector3(110, 60, 0),
		"elbow_r": Vector3(55, 0, 0),
		"hand_r": Vector3(-45, 0, 0),
		"arm_l": Vector3(-20, 0, -20),
	},
	"cut_right":
	{
		"shift": Vector3(0, -0.14, 0),
		"torso": Vector3(-18, -20, 0),
		"head": Vector3(10, 20, 0),
		"arm_r": Vector3(95, -20, 0),
		"elbow_r": Vector3(0, 0, 0),
		"hand_r": Vector3(-80, 0, 0),
		"leg_l": Vector3(48, 0, 0),
		"knee_l": Vector3(-45, 0, 0),
		"leg_r": Vector3(-28, 0, 0),
	},
	"raised":
	{
		"shift": Vector3(0, 0, 0.08),
		"torso": Vector3(18, -20, 0),
		"arm_r": Vector3(165, 0, -8),
		"elbow_r": Vector3(35, 0, 0),
		"hand_r": Vector3(-45, 0, 0),
		"arm_l": Vector3(50, 20, -20),
	},
	"chopped":
	{
		"shift": Vector3(0, -0.22, 0),
		"torso": Vector3(-36, 18, 0),
		"head": Vector3(28, 0, 0),
		"arm_r": Vector3(105, -10, 0),
		"elbow_r": Vector3(0, 0, 0),
		"hand_r": Vector3(-75, 0, 0),
		"arm_l": Vector3(-25, 0, -25),
		"leg_l": Vector3(62, 0, 0),
		"knee_l": Vector3(-62, 0, 0),
		"leg_r": Vector3(-32, 0, 0),
	},
	"drawn_back":
	{
		"shift": Vector3(0, -0.17, 0.16),
		"torso": Vector3(2, -60, 0),
		"head": Vector3(0, 58, 0),
		"arm_r": Vector3(-55, 55, 10),
		"elbow_r": Vector3(120, 0, 0),
		"hand_r": Vector3(-62, 0, 0),
		"arm_l": Vector3(70, 50, 0),
		"elbow_l": Vector3(20, 0, 0),
		"leg_l": Vector3(44, 0, 0),
		"knee_l": Vector3(-30, 0, 0),
		"leg_r": Vector3(16, 0, 0),
		"knee_r": Vector3(-66, 0, 0),
	},
	"thrust":
	{
		"shift": Vector3(0, -0.22, 0),
		"torso": Vector3(-26, 32, 0),
		"head": Vector3(20, -30, 0),
		"arm_r": Vector3(112, -28, 0),
		"elbow_r": Vector3(0, 0, 0),
		"hand_r": Vector3(-88, 0, 0),
		"arm_l": Vector3(-40, 0, -20),
		"leg_l": Vector3(64, 0, 0),
		"knee_l": Vector3(-56, 0, 0),
		"leg_r": Vector3(-40, 0, 0),
		"knee_r": Vector3(-6, 0, 0),
	},
	"low":
	{
		"shift": Vector3(0, -0.38, 0),
		"torso": Vector3(-35, -50, 0),
		"head": Vector3(25, 45, 0),
		"arm_r": Vector3(20, -20, 50),
		"elbow_r": Vector3(5, 0, 0),
		"hand_r": Vector3(-80, 0, 0),
		"leg_l": Vector3(80, 0, 0),
		"knee_l": Vector3(-90, 0, 0),
		"leg_r": Vector3(25, 0, 0),
		"knee_r": Vector3(-100, 0, 0),
	},
	"risen":
	{
		"shift": Vector3(0, 0.06, 0),
		"torso": Vector3(14, 28, 0),
		"arm_r": Vector3(155, -20, 0),
		"elbow_r": Vector3(5, 0, 0),
		"hand_r": Vector3(-70, 0, 0),
		"arm_l": Vector3(-30, 0, -20),
		"leg_l": Vector3(45, 0, 0),
		"knee_l": Vector3(-60, 0, 0),
	},
	"coiled":
	{
		"shift": Vector3(0, -0.18, 0.15),
		"torso": Vector3(-5, 45, 0),
		"head": Vector3(0, -40, 0),
		"arm_l": Vector3(10, -40, 0),
		"elbow_l": Vector3(95, 0, 0),
		"leg_l": Vector3(40, 0, 0),
		"knee_l": Vector3(-45, 0, 0),
		"knee_r": Vector3(-50, 0, 0),
	},
	"bash":
	{
		"shift": Vector3(0, -0.16, 0),
		"torso": Vector3(-22, -35, 0),
		"head": Vector3(15, 30, 0),
		"arm_l": Vector3(100, 25, 0),
		"elbow_l": Vector3(10, 0, 0),
		"arm_r": Vector3(-25, 0, 20),
		"leg_l": Vector3(55, 0, 0),
		"knee_l": Vector3(-50, 0, 0),
		"leg_r": Vector3(-35, 0, 0),
	},
	"knee_up":
	{
		"shift": Vector3(0, 0, 0),
		"torso": Vector3(8, -15, 0),
		"leg_r": Vector3(100, 0, 0),
		"knee_r": Vector3(-115, 0, 0),
		"leg_l": Vector3(0, 0, 0),
		"knee_l": Vector3(-8, 0, 0),
		"arm_r": Vector3(0, 0, 45),
		"arm_l": Vector3(30, 0, -45),
	},
	"kick":
	{
		"shift": Vector3(0, -0.02, 0),
		"torso": Vector3(28, 10, 0),
		"head": Vector3(-22, 0, 0),
		"leg_r": Vector3(95, 0, 0),
		"knee_r": Vector3(-4, 0, 0),
		"leg_l": Vector3(-14, 0, 0),
		"knee_l": Vector3(-6, 0, 0),
		"arm_r": Vector3(-30, 0, 45),
		"arm_l": Vector3(20, 0, -45),
	},
	"spread":
	{
		"shift": Vector3(0, -0.12, 0.08),
		"torso": Vector3(8, 0, 0),
		"arm_r": Vector3(115, -75, 0),
		"elbow_r": Vector3(35, 0, 0),
		"arm_l": Vector3(115, 75, 0),
		"elbow_l": Vector3(35, 0, 0),
	},
	"clutch":
	{
		"shift": Vector3(0, -0.16, 0),
		"torso": Vector3(-26, 0, 0),
		"head": Vector3(22, 0, 0),
		"arm_r": Vector3(110, 5, 0),
		"elbow_r": Vector3(12, 0, 0),
		"arm_l": Vector3(110, -5, 0),
		"elbow_l": Vector3(12, 0, 0),
		"leg_l": Vector3(55, 0, 0),
		"knee_l": Vector3(-50, 0, 0),
		"leg_r": Vector3(-32, 0, 0),
	},
	"aim":
	{
		"torso": Vector3(0, -60, 0),
		"head": Vector3(0, 58, 0),
		"arm_l": Vector3(90, 58, 0),
		"elbow_l": Vector3(0, 0, 0),
		"arm_r": Vector3(85, -10, 0),
		"elbow_r": Vector3(0, 0, -140),
	},
	"drink":
	{
		"torso": Vector3(10, 0, 0),
		"head": Vector3(28, 0, 0),
		"arm_l": Vector3(75, -35, 0),
		"elbow_l": Vector3(105, 0, 0),
	},
}
